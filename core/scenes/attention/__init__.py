"""What does each word look at?"""
