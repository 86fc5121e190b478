"""Index the two samples, and ask a question of each. `make demo` runs this."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

SAMPLES = Path(os.path.relpath(Path(__file__).parent))
# Its own folder, so that the samples never mix with your documents.
DATA_DIR = ".groundwire/demo"


def groundwire(*arguments: str) -> None:
    print(f"\n$ groundwire {shlex.join(arguments)}", flush=True)
    command = [sys.executable, "-m", "groundwire_cli", *arguments]
    if code := subprocess.call(command, env=os.environ | {"GROUNDWIRE_DATA_DIR": DATA_DIR}):
        sys.exit(code)


print("Both documents are samples: their figures are invented.")
groundwire("ingest", str(SAMPLES / "handbook"), str(SAMPLES / "guia-de-visas"))
groundwire("ask", "How should I store the battery?")
groundwire("ask", "¿Cuánto cuesta el permiso de estudios de Canadá?")
print(f"""
To open those links:
    GROUNDWIRE_DATA_DIR={DATA_DIR} .venv/bin/groundwire serve

To serve your own documents:
    .venv/bin/groundwire serve path/to/docs --base-url https://docs.example.org""")
