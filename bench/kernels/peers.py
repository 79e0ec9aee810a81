"""Times implicit, cornac and LAPACK on one thread. Prints their versions, then answers each line of input."""

import json
import sys
import time

import cornac
import implicit
import numpy
import scipy.sparse
import threadpoolctl
from cornac.data import Dataset
from cornac.models import BPR
from implicit.cpu.als import AlternatingLeastSquares
from scipy.linalg import blas, lapack

threadpoolctl.threadpool_limits(1)
likes = None


def load(offsets, item, items):
    global likes
    likes = scipy.sparse.csr_matrix((numpy.ones(len(item), "f"), item, offsets), (len(offsets) - 1, items))


def timed(work):
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def bpr(settings):
    data = Dataset.from_uir([(*pair, 1) for pair in zip(*(indices.tolist() for indices in likes.nonzero()))])
    model = BPR(
        k=settings["factors"],
        max_iter=settings["epochs"],
        learning_rate=settings["rate"],
        lambda_reg=settings["regularisation"],
        seed=1,
    )
    return timed(lambda: model.fit(data))


def als_model(factors, regularisation, confidence, iterations):
    """With its defaults: single precision, and three steps of conjugate gradients. Its alpha is a like's whole weight."""
    return AlternatingLeastSquares(
        factors, regularisation, 1 + confidence, iterations=iterations, num_threads=1, random_state=1
    )


def ials(settings):
    return timed(lambda: als_model(**settings).fit(likes, show_progress=False))


def top(settings, depth):
    model = als_model(**settings)
    model.fit(likes, show_progress=False)
    return timed(lambda: model.recommend(numpy.arange(likes.shape[0]), likes, N=depth))


def loss_ratio(settings, user, item):
    """The objective of iALS at the given factors, over that at implicit's."""

    def loss(*factors):
        p, q = (numpy.asarray(matrix, "d").reshape(-1, settings["factors"]) for matrix in factors)
        liked = (p @ q.T)[likes.nonzero()]
        everywhere = ((p.T @ p) * (q.T @ q)).sum() + settings["regularisation"] * ((p**2).sum() + (q**2).sum())
        return everywhere + ((1 + settings["confidence"]) * (1 - liked) ** 2 - liked**2).sum()

    model = als_model(**settings)
    model.fit(likes, show_progress=False)
    return loss(user, item) / loss(model.user_factors, model.item_factors)


def ease(settings, regularisations=None, gram=True):
    """XᵀX by the quicker of the sparse and the dense product, if it counts, and then an inverse for each λ."""
    x = likes[:, likes.getnnz(0) > 0]
    products = []
    counting = min(
        timed(lambda: products.append((x.T @ x).toarray(order="F"))),
        timed(lambda: blas.ssyrk(1, x.toarray().T, lower=1)),
    )

    def invert():
        for regularisation in regularisations or [settings["regularisation"]]:
            system = products[0].copy(order="F") if regularisations else products[0]
            system[numpy.diag_indices_from(system)] += regularisation
            factor, failed = lapack.spotrf(system, lower=1, overwrite_a=1, clean=0)
            assert not failed
            lapack.spotri(factor, lower=1, overwrite_c=1)

    return timed(invert) + gram * counting


pool = next(pool for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas")
library = f"{pool['internal_api']} {pool['version']}, {pool.get('architecture', 'default')} code"
print(json.dumps(f"implicit {implicit.__version__}, cornac {cornac.__version__}, SciPy {scipy.__version__} ({library})"))
sys.stdout.flush()

jobs = {job.__name__: job for job in (load, bpr, ials, top, loss_ratio, ease)}
for line in sys.stdin:
    job, arguments = json.loads(line)
    print(json.dumps(jobs[job](**arguments)), flush=True)
