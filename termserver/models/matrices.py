"""Arithmetic that several models share."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Matrix = NDArray[np.float32]


def unit_rows(vectors: Matrix) -> Matrix:
    """Scaled in place, so that a large matrix is not copied. A row of zeros stays as it is."""
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None], 1e-12)
    return vectors


def used_columns(matrix: csr_array) -> tuple[NDArray[np.int64], csr_array]:
    """The numbers of the columns that have an entry, and the matrix of those alone."""
    used, columns = np.unique(matrix.indices, return_inverse=True)
    entries = matrix.data, columns.astype(matrix.indptr.dtype), matrix.indptr
    return used.astype(np.int64), csr_array(entries, shape=(matrix.shape[0], len(used)))
