"""Sparse products, equations and Jacobians."""

from itertools import cycle

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import spsolve


def product(matrix, x):
    compressed = sparse.csr_array((matrix["values"], (matrix["rows"], matrix["cols"])), shape=(matrix["n"],) * 2)
    return lambda: compressed @ x


def tridiagonal(below, main, above, b):
    packed = np.array([np.insert(above, 0, 0), main, np.append(below, 0)])
    return lambda: linalg.solve_banded((1, 1), packed, b, check_finite=False)


def grid_operator(height, width, flow):
    def difference(points, speed):
        return sparse.diags_array([-1.0 - speed, 2.0, speed - 1.0], offsets=(-1, 0, 1), shape=(points, points))

    return sparse.kronsum(difference(width, flow[0]), difference(height, flow[1]), format="csc")


def grid(grids, flow):
    grids = cycle(grids)

    def call():
        height, width, b = next(grids).values()
        # This ordering beats the default where the pattern is symmetric.
        return spsolve(grid_operator(height, width, flow), b, permc_spec="MMD_AT_PLUS_A")

    return call


def finite_differences(residual, x, pattern, probes):
    """What least_squares does with jac_sparsity, except that grouping the columns is left out of the time."""
    from scipy.optimize._numdiff import approx_derivative, group_columns

    pattern = sparse.csc_array(pattern)
    sparsity = (pattern, group_columns(pattern))

    def read(jacobian):
        edges = np.cumsum([0, *map(len, probes)])
        return [jacobian.tocsc()[:, start:end] @ probe for start, end, probe in zip(edges, edges[1:], probes)]

    return lambda: approx_derivative(residual, x, "2-point", sparsity=sparsity), read


def stencil_jacobian(n, state, probes):
    def residual(x):
        u = x.reshape(n, n)
        bordered = np.pad(u, 1)
        left, right = bordered[1:-1, :-2], bordered[1:-1, 2:]
        around = bordered[:-2, 1:-1] + bordered[2:, 1:-1] + left + right
        return (4 * u - around + u * (right - left) - np.exp(u)).reshape(-1)

    return finite_differences(residual, state, grid_operator(n, n, (0, 0)), probes)


def rotate(points, rotations):
    angle = np.sqrt(np.einsum("ij,ij->i", rotations, rotations))[:, None]
    axis, cosine = rotations / angle, np.cos(angle)
    height = np.einsum("ij,ij->i", axis, points)[:, None]
    return points * cosine + np.cross(axis, points) * np.sin(angle) + axis * (height * (1 - cosine))


def bundle_jacobian(scene, camera, point, pixels, probes):
    boundary = scene[0].size

    def residual(x):
        poses, positions = x[:boundary].reshape(-1, 6)[camera], x[boundary:].reshape(-1, 3)[point]
        in_view = rotate(positions, poses[:, :3]) + poses[:, 3:]
        return (in_view[:, :2] / in_view[:, 2:] - pixels).reshape(-1)

    def uses(index, table):
        picks = sparse.eye_array(len(table), format="csr")[index]
        return sparse.kron(picks, np.ones((2, table.shape[1])), format="csr")

    pattern = sparse.hstack([uses(camera, scene[0]), uses(point, scene[1])])
    return finite_differences(residual, np.concatenate(scene, axis=None), pattern, probes)
