"""Dense products and factorisations."""

from functools import partial

import numpy as np


def product(a, b):
    return partial(np.matmul, a, b, out=np.empty((len(a), b.shape[1]), a.dtype))


def on_operands(f, **options):
    return lambda operands: partial(f, *operands, **options)


solve = on_operands(np.linalg.solve)
cholesky = on_operands(np.linalg.cholesky)
qr = on_operands(np.linalg.qr)
svd = on_operands(np.linalg.svd, full_matrices=False)
eigh = on_operands(np.linalg.eigh)
