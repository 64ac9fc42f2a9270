"""A real Ray cluster on loopback that makes no outside request."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

_ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on any system, this keeps Ray to loopback
    "RAY_worker_niceness": "0",  # or any other job on the machine starves the workers
    "PYTHONPATH": str(Path(__file__).parents[1]),
}


@contextmanager
def local_cluster(cpus: int) -> Iterator[str]:
    """Its address. Ray must not have been imported yet, since it reads the environment then."""
    with patch.dict(os.environ, _ENVIRONMENT):
        from ray.cluster_utils import Cluster

        head = {"num_cpus": cpus, "node_ip_address": "127.0.0.1", "object_store_memory": 400 << 20}
        # The dashboard's process asks cloud metadata addresses where it runs, even with usage statistics off.
        with patch("ray._private.node.Node.start_api_server"):
            cluster = Cluster(initialize_head=True, head_node_args=head)
        try:
            yield cluster.address
        finally:
            cluster.shutdown()
