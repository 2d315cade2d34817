# For OpenBench, which wants one file that it can move: make EXE=NAME [EVALFILE=NET] [CC=COMPILER]
# Everyone else installs with pip.
EXE ?= pawnstar-engine

.PHONY: all
all:
	python3 scripts/build_single_file.py "$(EXE)" $(if $(EVALFILE),--net "$(EVALFILE)")
