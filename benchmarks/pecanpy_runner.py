"""Runs PecanPy for node2vec.py. It has an interpreter of its own, because it needs numpy 1."""

import json
import os
import sys
import time

import numpy as np
from gensim.models import Word2Vec
from pecanpy.pecanpy import FirstOrderUnweighted

graph_file, vectors_file, settings = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])

started = time.perf_counter()
graph = FirstOrderUnweighted()  # Its quickest mode, for p = q = 1.
graph.read_npz(graph_file, weighted=False)
walks = graph.simulate_walks(num_walks=10, walk_length=20)
# The same call as in PecanPy's `embed`, which cannot be given negatives or a learning rate.
model = Word2Vec(walks, vector_size=128, sg=1, min_count=0, workers=os.cpu_count(), **settings)
vectors = model.wv[graph.nodes]
print(time.perf_counter() - started)
np.save(vectors_file, vectors)
