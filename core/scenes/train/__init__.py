"""Does it matter for learning?"""
