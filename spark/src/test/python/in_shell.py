"""Runs code as PySpark's shell would. Usage: in_shell.py DIRECTORY COMMAND_LINE CODE

The command line is one of Spark's, from which the options are taken.
"""

import os
import shlex
import sys

from pyspark.sql import SparkSession

directory, command_line, code = sys.argv[1:]
options = shlex.split(command_line.replace("\\\n", " "))[1:]
options += ["--master", "local[1]", "--driver-java-options", "-XX:+UseSerialGC -XX:TieredStopAtLevel=1"]
os.chdir(directory)
os.environ.update(
    PYSPARK_SUBMIT_ARGS=shlex.join([*options, "pyspark-shell"]),
    PYSPARK_PYTHON=sys.executable,
    SPARK_LOCAL_IP="127.0.0.1",
)
settings = {"spark.ui.enabled": "false", "spark.driver.host": "127.0.0.1", "spark.sql.shuffle.partitions": "1"}
with SparkSession.builder.config(map=settings).getOrCreate() as spark:
    exec(code, {"spark": spark})
