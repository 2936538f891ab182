import resource
from concurrent.futures import ThreadPoolExecutor

from campaigns.stack import roomy


def faults_of_a_loop_at_every_depth():
    def descend(depth):
        for _ in range(50):
            (lambda: None)()
        return depth and descend(depth - 1)

    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    for _ in range(20):
        descend(800)
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before


def test_no_loop_asks_the_system_for_memory_at_each_call():
    with ThreadPoolExecutor(1) as thread:  # which has a stack of its own
        assert thread.submit(roomy(faults_of_a_loop_at_every_depth)).result() < 200
