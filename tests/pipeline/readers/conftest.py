"""All news in these tests is fictional."""

import pytest

from pipeline.readers import ReadOptions, read_news


@pytest.fixture
def read(tmp_path):
    """Write one file and read it."""

    def write_and_read(name, content, **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_news([path], ReadOptions(**options)))

    return write_and_read
