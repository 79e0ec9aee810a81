"""Times NumPy and scikit-surprise. Prints their versions, reads the likes, then answers each job with milliseconds."""

import json
import sys
import time

import numpy
import scipy.sparse
import surprise
import threadpoolctl

threadpoolctl.threadpool_limits(1)
blas = next(pool for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas")
library = f"{blas['internal_api']} {blas['version']}, {blas.get('architecture', 'default')} code"
print(json.dumps(f"NumPy {numpy.__version__} ({library}), scikit-surprise {surprise.__version__}"), flush=True)

data = json.loads(input())
_, columns = numpy.unique(data["item"], return_inverse=True)
likes = scipy.sparse.csr_matrix((numpy.ones(len(columns)), columns, data["offsets"]))
rows = zip(*(indices.tolist() for indices in likes.nonzero()), data["value"])
trainset = surprise.Dataset(surprise.Reader()).construct_trainset([(*row, None) for row in rows])


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def bpr(factors, epochs):
    """Surprise has no BPR. An epoch of its SVD on the likes makes as many updates, each of two vectors, not three."""
    model = surprise.SVD(n_factors=factors, n_epochs=epochs, random_state=1)
    return milliseconds(lambda: model.fit(trainset)) / epochs


def ease(regularisation):
    def fit():
        gram = (likes.T @ likes).toarray()
        gram[numpy.diag_indices_from(gram)] += regularisation
        numpy.linalg.inv(gram)

    return milliseconds(fit)


for line in sys.stdin:
    job, settings = json.loads(line)
    print({"bpr": bpr, "ease": ease}[job](**settings), flush=True)
