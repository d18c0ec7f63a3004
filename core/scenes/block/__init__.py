"""What else is in a layer?"""
