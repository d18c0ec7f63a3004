"""Can you work it out yourself?"""
