"""How much memory there is, read from made-up copies of Linux's files."""

import sys

import pytest

from pawnstar.system.machine import available_megabytes

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses by itself")
MEGABYTE = 1 << 20


def new_group(limit, used, cached=0):
    stat = f"anon 1\nactive_file {cached * MEGABYTE // 2}\ninactive_file {cached * MEGABYTE // 2}"
    limit = limit if limit == "max" else limit * MEGABYTE
    return {"memory.max": limit, "memory.current": used * MEGABYTE, "memory.stat": stat}


def old_group(limit, used, cached=0):
    return {
        "memory.limit_in_bytes": limit * MEGABYTE,
        "memory.usage_in_bytes": used * MEGABYTE,
        "memory.stat": f"inactive_file {MEGABYTE}\ntotal_inactive_file {cached * MEGABYTE}",
    }


@pytest.mark.parametrize(
    ("memberships", "groups", "megabytes"),
    [
        ("0::/", {"": new_group(300, 60)}, 240),
        ("0::/", {"": new_group(300, 290, cached=200)}, 210),
        ("0::/", {"": new_group(300, 310)}, 0),
        ("0::/", {"": new_group("max", 60)}, 900),
        ("0::/pods/ours", {"pods/ours": new_group(300, 60), "pods/other": new_group(9, 9)}, 240),
        ("0::/pods/ours", {"pods/ours": new_group("max", 60), "pods": new_group(500, 400)}, 100),
        ("5:cpu:/\n4:memory:/jobs/7\n0::/", {"memory/jobs/7": old_group(300, 100, cached=40)}, 240),
        ("4:hugetlb,memory:/docker/7f", {"memory": old_group(300, 60)}, 240),
    ],
)
def test_a_container_leaves_its_limit_less_what_is_in_use(tmp_path, memberships, groups, megabytes):
    files = {"proc/self/cgroup": memberships, "proc/meminfo": f"MemAvailable: {900 << 10} kB"}
    for folder, group in groups.items():
        files |= {f"sys/fs/cgroup/{folder}/{name}": text for name, text in group.items()}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert available_megabytes(tmp_path) == megabytes
