# make            the command and the library, in build/
# make deps       install whatever is missing (Debian and Ubuntu), or name it; build-deps leaves out the tests' tools
# make demo       list the mutants of a small program, and score its tests
# make test       the tests, plain and under ASan and UBSan; SUITE=engine/ runs one folder's
# make test-threads  the suites that start threads, under ThreadSanitizer
# make test-cluster  the Slurm and ssh scripts of docs/examples/, as root; it installs Slurm and sshd
# make lint       clang-format and clang-tidy; `make format` rewrites
# make reference  rewrite docs/mutators.md from the mutators
# make fuzz       fuzz tests/fuzz/TARGET.c with libFuzzer: TARGET=reader SECONDS=60
# make examples   rewrite the output that the manual shows for its commands
# make install    under PREFIX=/usr/local; also uninstall, dist and deb: see docs/install.md
# make audit      judge a sample of a finished run again with a cold `raco test`: PROJECT=dir
# make bench      the benchmarks; BENCH=packages PACKAGES=dir measures a folder of checkouts

BUILD ?= build
CFLAGS ?= -O2 -g
# A newer compiler's new warning must not stop a user's build, so only CI has -Werror.
WARNINGS = -Wall -Wextra -Wstrict-prototypes $(if $(CI),-Werror)
LANGUAGE = -std=gnu11 -D_GNU_SOURCE -Isrc -DBUILD_FOLDER='"$(BUILD)"'
TEST_LANGUAGE = -Itests
# No fused multiply-add: a mutant's constants must be the same on every machine.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -ffp-contract=off -fPIC \
	-fvisibility=hidden -fno-semantic-interposition -MMD -MP
SANITIZE = -O1 -g -DSX_SANITIZE -fsanitize=address,undefined -fno-sanitize-recover=all

LIBRARY_LIBS = -lgc -lmpfr -lgmp -lunistring -lxxhash -lm -pthread
TOOL_LIBS = $(LIBRARY_LIBS) -ljansson -lsqlite3 -luv -ldl
TEST_LIBS = $(TOOL_LIBS) $(shell pkg-config --libs check)

sources = $(sort $(wildcard $(addsuffix /*.c,$(1))))
objects = $(patsubst %.c,$(BUILD)/%.o,$(call sources,$(1)))

LIBRARY_PARTS = src/base src/datum src/reader src/engine src/regex src/rules mutators
CLI_PARTS = src/cli src/cli/commands
TOOL_PARTS = $(filter-out $(LIBRARY_PARTS) src/cli src/packaging src/sxmut.h,$(wildcard src/*))
# These hold whole programs, not suites.
TEST_PROGRAMS = tests/programs tests/audit tests/bench tests/fuzz
TEST_PARTS = $(filter-out $(TEST_PROGRAMS),$(wildcard tests/*))
C_FILES = $(shell find src mutators tests docs -name node_modules -prune -o -name '*.[ch]' -print | sort)

.PHONY: all deps build-deps demo test test-plain test-sanitized test-threads test-cluster
.PHONY: lint format reference examples fuzz audit bench clean
all: $(BUILD)/sxmut $(BUILD)/libsxmut.a

# `make -j deps test` must not compile before the packages are there.
AFTER_DEPS = $(filter deps build-deps,$(MAKECMDGOALS))

embeddable = $(filter-out %.c %.h,$(wildcard $(1)*.* $(1)*/*.*))

.SECONDEXPANSION:
$(BUILD)/%.o: %.c Makefile $$(call embeddable,$$(dir $$*)) | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) $(if $(filter tests/%,$<),$(TEST_LANGUAGE)) -c $< -o $@

# These libraries are built into the command, and run inside the tests' programs: so they have no
# sanitizer.
$(BUILD)/src/process/input_log.o: $(BUILD)/preload.so
$(BUILD)/src/scheme/server.o: $(BUILD)/forks.so
$(BUILD)/preload.so: $(wildcard src/process/preload/*.c) src/process/inputs.h
$(BUILD)/forks.so: $(wildcard src/scheme/forks/*.c) src/confine/confinement.h
$(BUILD)/preload.so $(BUILD)/forks.so: | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo "cc $@"
	@$(CC) $(LANGUAGE) $(WARNINGS) -Os -s -fPIC -shared $(filter %.c,$^) -ldl -o $@

# -rdynamic lets a plug-in call the public functions.
$(BUILD)/sxmut: $(call objects,$(LIBRARY_PARTS) $(TOOL_PARTS) $(CLI_PARTS))
	@echo "link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic $^ $(TOOL_LIBS) -o $@

# One object, or the linker would drop the mutators, which register themselves.
$(BUILD)/libsxmut.a: $(call objects,$(LIBRARY_PARTS))
	@echo "archive $@"
	@$(LD) -r $^ -o $(BUILD)/libsxmut.o
	@objcopy --localize-hidden $(BUILD)/libsxmut.o
	@$(AR) rcs $@ $(BUILD)/libsxmut.o

$(BUILD)/run-tests: $(call objects,$(LIBRARY_PARTS) $(TOOL_PARTS) $(TEST_PARTS))
	@echo "link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -rdynamic $^ $(TEST_LIBS) -o $@

deps:
	@sh .ci/deps

build-deps:
	@sh .ci/deps --to-build

demo: $(BUILD)/sxmut
	cd corpus/grades && '$(abspath $<)' list grades.rkt --form with-bonus
	cd corpus/grades && '$(abspath $<)' enumerate grades.rkt --index 11
	cd corpus/grades && '$(abspath $<)' run --out '$(abspath $(BUILD))/demo'

test: test-plain test-sanitized

# A target for each file of tests, so that `make -j` runs them side by side.
SUITES = $(patsubst tests/%.c,%,$(call sources,$(filter-out tests/support,$(TEST_PARTS))))
test-plain: $(addprefix suite/,$(or $(filter $(addsuffix %,$(SUITE)),$(SUITES)),$(SUITE), \
	$(filter-out $(LEFT_OUT),$(SUITES))))

suite/%: all $(BUILD)/run-tests
	@CK_RUN_SUITE=$* PROGRAM_FLAGS='$(CFLAGS) $(LIBRARY_LIBS)' $(BUILD)/run-tests

# These start sxmut very often, which is slow under ASan. So there they run only if SUITE names them.
MANY_RUNS = docs/% install/% scheme/% grading/isolation $(addprefix run/,confinement controls inputs \
	options reuse schemes surroundings unruly warm)

# Nothing is freed in this build, so leaks mean nothing.
test-sanitized: | $(AFTER_DEPS)
	@ASAN_OPTIONS=detect_leaks=0 $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized \
		CFLAGS='$(SANITIZE)' LEFT_OUT='$(MANY_RUNS)' test-plain

test-threads: | $(AFTER_DEPS)
	@TSAN_OPTIONS=suppressions='$(abspath tests/support/threads.supp)' \
	$(MAKE) --no-print-directory BUILD=$(BUILD)/threads SUITE='$(or $(SUITE),cli/ runner/ run/ racket/)' \
		CFLAGS='-O1 -g -DSX_SANITIZE -fsanitize=thread' test-plain

test-cluster: $(BUILD)/sxmut
	@sh .ci/deps --cluster
	$(if $(filter 0,$(shell id -u)),,sudo) bash tests/cluster/recipes.sh $<

lint: $(patsubst %,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES)))
	clang-format --dry-run --Werror $(C_FILES)

# The analyser's default depth would take half of CI's time.
TIDY = $(LANGUAGE) $(TEST_LANGUAGE) -Xclang -analyzer-config -Xclang max-nodes=8000
$(BUILD)/%.c.tidy: %.c .clang-tidy $(filter %.h,$(C_FILES)) | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo "clang-tidy $<"
	@clang-tidy --quiet $< -- $(TIDY) >$@.log 2>&1 || { cat $@.log; false; }
	@mv $@.log $@

format:
	clang-format -i $(C_FILES)

reference: $(BUILD)/sxmut
	$(BUILD)/sxmut mutators --format markdown >docs/mutators.md

# The inputs that it keeps, and any that fail, go to build/fuzz/. The words of
# tests/fuzz/TARGET.dict, and the files of tests/fuzz/TARGET/, give it a start.
fuzz: TARGET = reader
fuzz: SECONDS = 60
fuzz:
	@$(MAKE) --no-print-directory CC=clang BUILD=$(BUILD)/fuzz \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzz-$(TARGET)
	@mkdir -p $(BUILD)/fuzz/inputs/$(TARGET)
	ASAN_OPTIONS=detect_leaks=0 $(BUILD)/fuzz/fuzz-$(TARGET) -max_total_time=$(SECONDS) \
		-max_len=256 -timeout=30 -print_final_stats=1 -artifact_prefix=$(BUILD)/fuzz/$(TARGET)- \
		$(addprefix -dict=,$(wildcard tests/fuzz/$(TARGET).dict)) $(FUZZ_FLAGS) \
		$(BUILD)/fuzz/inputs/$(TARGET) $(wildcard tests/fuzz/$(TARGET)/)

.PRECIOUS: $(BUILD)/%.o
$(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o $(call objects,$(LIBRARY_PARTS) $(TOOL_PARTS))
	@echo "link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ $(TOOL_LIBS) -o $@

examples:
	@REWRITE_EXAMPLES=1 $(MAKE) --no-print-directory suite/docs/pages

audit: SAMPLE = 100
audit: SEED = 0
audit: FROM = sxmut.out
audit:
	@racket tests/audit/audit.rkt --sample $(SAMPLE) --seed $(SEED) --from '$(FROM)' '$(PROJECT)' $(TESTS)

bench: all
	@for benchmark in $(or $(BENCH),$(basename $(notdir $(wildcard tests/bench/*.rkt)))); do \
		racket tests/bench/$$benchmark.rkt $(BUILD)/sxmut || exit; done

include src/packaging/packaging.mk

clean:
	rm -rf $(BUILD)

-include $(patsubst %.c,$(BUILD)/%.d,$(filter %.c,$(C_FILES)))
