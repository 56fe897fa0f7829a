import sys

from ....cext.errors import KibitzError
from .site import build_site
from .tools import ROOT, Tools, usual_folder

try:
    build_site(Tools(usual_folder()), ROOT / "build/site")
except KibitzError as error:
    sys.exit(f"error: {error}")
print("The site is in build/site.")
