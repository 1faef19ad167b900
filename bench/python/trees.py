"""Lists and dictionaries of arrays."""

import numpy as np


def flatten(tree):
    if isinstance(tree, dict):
        return flatten(list(tree.values()))
    if isinstance(tree, (list, tuple)):
        return [leaf for branch in tree for leaf in flatten(branch)]
    return [tree]


def map_arrays(f, tree):
    if isinstance(tree, dict):
        return dict(zip(tree, map_arrays(f, list(tree.values()))))
    if isinstance(tree, list):
        return [map_arrays(f, branch) for branch in tree]
    return f(tree) if isinstance(tree, np.ndarray) else tree
