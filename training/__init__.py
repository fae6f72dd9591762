"""The labelled examples behind every set of weights in Clara, and the one way to fit them.

Each folder holds one classifier's examples, one a line, and its `RECIPE`. A file's label is its name up to the first
dot. `python -m training` refits whatever is out of date. All examples are invented and model-labelled.
"""
