"""Who has the telescope?"""
