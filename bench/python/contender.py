"""Times one native library on one workload: `python contender.py MODULE FUNCTION`.

It speaks as processes/node.ts does, in lines of JSON. The first line that it reads holds the inputs, which the function
takes by name. The function gives the call to time or, where a result needs converting, the call and its reader.
"""

import base64
import importlib
import json
import math
import statistics
import sys
import time

import numpy as np

from trees import flatten

BATCH_SECONDS = 0.008


def decode(record):
    if "base64" not in record:
        return record
    return np.frombuffer(base64.b64decode(record["base64"]), record["dtype"]).reshape(record["shape"]).copy()


def encode(array):
    array = np.asarray(array.detach() if hasattr(array, "detach") else array)
    return {"dtype": array.dtype.name, "base64": base64.b64encode(array.tobytes()).decode()}


def reply(message):
    """Waits first for the library's threads to stop spinning, or they would slow the next library's turn."""
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.005)
        if time.process_time() - before < 0.001:
            break
    print(json.dumps(message), flush=True)


def main(module, function):
    inputs = json.loads(sys.stdin.readline(), object_hook=decode)
    prepared = getattr(importlib.import_module(module), function)(**inputs)
    call, read = prepared if isinstance(prepared, tuple) else (prepared, flatten)
    call()
    call()
    reply([encode(part) for part in read(call())])

    calls = 1
    for line in sys.stdin:
        left, samples = json.loads(line) / 1000, []
        while left > 0:
            start = time.perf_counter()
            for _ in range(calls):
                call()
            elapsed = time.perf_counter() - start
            left -= elapsed
            samples.append(elapsed / calls)
            calls = math.ceil(calls * min(BATCH_SECONDS / elapsed, 3))
        reply(statistics.median(samples))


main(*sys.argv[1:])
