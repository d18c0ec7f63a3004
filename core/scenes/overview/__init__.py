"""What is a Transformer?"""
