"""Why more than one?"""
