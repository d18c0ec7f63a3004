"""Why divide by the square root of d_k?"""
