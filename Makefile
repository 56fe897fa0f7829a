# Every target does its own set-up. Needs Python 3.11 or later and a C compiler.
PYTHON ?= python3
BIN := .venv/bin
LAYERS := cext search bots engine arena train ui
COMPILED := $(shell find $(LAYERS) -name '*.pyx' -o -name '*.pxd' -o -name '*.pxi' -o -name '*.h')
GAME ?= floriferous
INPUTS ?= 100000

.PHONY: play serve site site-serve test-site build dev test test-slow sanitized-build sanitized test-checked fuzz lint lint-web bench clean

play: build
	@$(BIN)/kibitz play $(GAME) $(ARGS)

serve: build
	@$(BIN)/kibitz serve $(ARGS)

# The table as a static site, in build/site. The first run fetches a toolchain of 2 GB into build/site-tools.
site: build .venv/site
	@$(BIN)/python -m kibitz.ui.site.builder

site-serve: site
	@$(BIN)/python -m http.server --bind 127.0.0.1 --directory build/site $(ARGS)

build: .venv/compiled

dev: .venv/dev build

test: dev
	$(BIN)/pytest -q -n 2 -m 'not slow' $(ARGS)

test-slow: dev node_modules/.package-lock.json
	$(BIN)/pytest -q -n 2 -m slow $(ARGS)

# The site's own tests, and the web table's browser tests against the site, the second time with its host stopped.
test-site: dev site
	KIBITZ_SITE=online $(BIN)/pytest -q -n 2 -m 'not slow' tests/ui/site tests/ui/web $(ARGS)
	KIBITZ_SITE=offline $(BIN)/pytest -q -n 2 -m 'not slow' tests/ui/web $(ARGS)

# A second build, with AddressSanitizer and UBSan (which checks array bounds too). Needs GCC on Linux.
# Python itself is not built with them, so their library is preloaded; it needs the C++ one from the start.
SANITIZED = PYTHONPATH=$(CURDIR)/build/sanitized UBSAN_OPTIONS=print_stacktrace=1 \
    ASAN_OPTIONS=$(ASAN_FIRST)detect_leaks=0:allocator_may_return_null=1:max_allocation_size_mb=2048:malloc_context_size=0 \
    LD_PRELOAD="$(PRELOAD_FIRST) $$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)"

sanitized-build: dev
	KIBITZ_BUILD=sanitized $(BIN)/python setup.py -q build --build-lib build/sanitized --build-temp build/sanitized-temp

sanitized: sanitized-build
	$(SANITIZED) $(BIN)/python $(ARGS)

# A sanitizer reports on the real standard error, which pytest must therefore leave alone.
test-checked: sanitized-build
	$(SANITIZED) $(BIN)/pytest -q -n 2 -m checked --capture=sys $(ARGS)

# atheris is not among the dev extras, since it has wheels for few platforms. GCC's sanitizer library has empty
# coverage hooks that would hide libFuzzer's, so libFuzzer is linked by itself and loaded first.
.venv/fuzz: .venv/installed
	@$(BIN)/pip install -q "atheris>=3.0"
	@$(CXX) -shared -o .venv/libfuzzer.so \
	    -Wl,--whole-archive .venv/lib/*/site-packages/libclang_rt.fuzzer_no_main.a -Wl,--no-whole-archive
	@touch $@

fuzz: ASAN_FIRST = verify_asan_link_order=0:quarantine_size_mb=16:
fuzz: PRELOAD_FIRST = $(CURDIR)/.venv/libfuzzer.so \
    $$(echo $(CURDIR)/.venv/lib/*/site-packages/atheris/custom_mutator.*.so)
fuzz: .venv/fuzz sanitized-build
	$(SANITIZED) $(BIN)/python -m tests.fuzz.guided --inputs $(INPUTS) $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(filter %.pyx %.pxd %.pxi,$(COMPILED))
	@mkdir -p build/typing && ln -sfn ../.. build/typing/kibitz
	MYPYPATH=build/typing $(BIN)/mypy $(addprefix -p kibitz.,$(LAYERS))

# The page's scripts and styles. Needs Node.js; `npm run format` mends their layout.
lint-web: node_modules/.package-lock.json
	npm run --silent lint

bench: dev
	$(BIN)/pytest -q bench -o addopts=--import-mode=importlib --timeout=0 $(ARGS)

clean:
	rm -rf build .venv node_modules *.egg-info
	find $(LAYERS) -name '*.so' -delete

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kibitz needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Setting up .venv and compiling. This takes a few minutes, once."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install -q "setuptools>=77" "Cython>=3.1,<4"
	@$(BIN)/pip install -q --no-build-isolation -e .
	@touch $@ .venv/compiled

.venv/dev: .venv/installed
	@$(BIN)/pip install -q $$($(BIN)/python -c 'import tomllib; \
	    extras = tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]; \
	    print(*(name for names in extras.values() for name in names if not name.startswith("kibitz")))')
	@touch $@

.venv/site: .venv/installed
	@$(BIN)/pip install -q "py-rattler>=0.28,<0.31"
	@touch $@

.venv/compiled: .venv/installed setup.py $(COMPILED)
	$(BIN)/python setup.py -q build_ext --inplace
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
