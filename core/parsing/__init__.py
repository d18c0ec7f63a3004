"""The job the shelf learns: finding each word's syntactic head."""
