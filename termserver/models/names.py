"""The models' names, in a module that is quick to import."""

# In training order. Each names a module of this package with a function `train(job, **settings)`.
MODELS = ("termvec", "snomed2vec", "node2vec", "text2node")
DEFAULT_MODELS = ("termvec", "snomed2vec", "node2vec")

WORD_METHODS = ("skipgram", "fasttext", "glove")
ARCHITECTURES = ("linear", "cnn", "bilstm")
RECIPES = ("tuned", "paper")
METRICS = ("cosine", "l2")
PROTOCOLS = ("intrinsic", "zero-shot")
FILE_SETTINGS = ("corpus", "word_vectors", "examples")
