"""Runs one peer in its own environment: `python peer_runner.py PEER < task.json > codes.json`.

It needs `pip install text2term==4.6.0 onnxruntime tokenizers==0.22.1 huggingface_hub`.
The task has `terms` ([code, text] pairs) and `phrases`. The answer is each phrase's best code, or null.
"""

import contextlib
import json
import sys

import numpy as np

Terms = list[tuple[str, str]]


def tfidf(terms: Terms, phrases: list[str]) -> list[str | None]:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sparse_dot_topn import sp_matmul_topn

    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3), strip_accents="unicode")
    known = vectorizer.fit_transform(text for _, text in terms)
    best = sp_matmul_topn(vectorizer.transform(phrases), known.T.tocsr(), top_n=1)
    return [terms[row.indices[0]][0] if row.nnz else None for row in best]


def text2term(terms: Terms, phrases: list[str]) -> list[str | None]:
    """Its default mapper and settings, on the same names as the others."""
    from text2term.term import OntologyTerm
    from text2term.tfidf_mapper import TFIDFMapper

    names: dict[str, list[str]] = {}
    for code, text in terms:
        names.setdefault(code, []).append(text)
    concepts = {code: OntologyTerm(code, texts[:1], synonyms=texts[1:]) for code, texts in names.items()}
    found = TFIDFMapper(concepts).map(phrases, list(map(str, range(len(phrases)))))
    best = found.sort_values("Mapping Score", ascending=False, kind="stable").drop_duplicates(
        "Source Term ID"
    )
    codes = dict(zip(best["Source Term ID"], best["Mapped Term IRI"], strict=True))
    return [codes.get(str(number)) for number in range(len(phrases))]


def minilm(terms: Terms, phrases: list[str]) -> list[str | None]:
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    repository = "Xenova/all-MiniLM-L6-v2"
    tokenizer = Tokenizer.from_file(hf_hub_download(repository, "tokenizer.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(repository, "onnx/model.onnx"), options)

    def embed(texts: list[str]) -> np.ndarray:
        vectors = np.empty((len(texts), 384), np.float32)
        tokens = [np.trim_zeros(np.array(tokenizer.encode(text).ids)) for text in texts]
        lengths = np.array([len(ids) for ids in tokens])
        for length in np.unique(lengths):  # Texts of one length need no padding.
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, len(rows) // 64 + 1):
                ids = np.array([tokens[row] for row in batch], np.int64)
                inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
                vectors[batch] = model.run(None, inputs)[0].sum(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    return [terms[row][0] for row in (embed(phrases) @ embed([text for _, text in terms]).T).argmax(axis=1)]


if __name__ == "__main__":
    peer = {"tfidf": tfidf, "text2term": text2term, "minilm": minilm}[sys.argv[1]]
    with contextlib.redirect_stdout(sys.stderr):  # text2term logs to stdout.
        answers = peer(**json.load(sys.stdin))
    json.dump(answers, sys.stdout)
