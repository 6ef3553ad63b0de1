"""The Python of docs/python.md. Ray's line is apart, since it may only run in the cluster of `offline/ray_job.py`."""

import re

from servers import PROJECT

_blocks = re.findall(r"(?ms)^```python\n(.*?)^```$", (PROJECT / "docs/python.md").read_text())
_lines = "".join(_blocks).splitlines()
WITH_RAY = "\n".join(line for line in _lines if "ray" in re.findall(r"\w+", line))
WITHOUT_RAY = "\n".join(line for line in _lines if line not in WITH_RAY.splitlines())
