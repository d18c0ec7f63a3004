"""How does this become GPT?"""
