"""It starts a child too, which must end with it."""
import subprocess
import sys

subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
while True:
    pass
