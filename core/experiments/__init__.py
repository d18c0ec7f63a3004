"""One file per question. Each returns DataFrames."""
