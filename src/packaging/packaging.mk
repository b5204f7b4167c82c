# Installing and packaging. The Makefile includes this.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
PACKAGES ?= $(BUILD)
# A staged package leaves Racket alone, and a prefix of the user's own changes only that user's.
RACO ?= $(if $(DESTDIR),,$(shell command -v raco))
RACO_SCOPE ?= $(if $(filter /usr /usr/local,$(PREFIX)),installation,user)

VERSION := $(shell sed -n 's/^.define SX_VERSION "\(.*\)"/\1/p' src/sxmut.h)
# The number goes up when a program built against an earlier sxmut.h would break.
SONAME = libsxmut.so.0
SHARED = libsxmut.so.$(VERSION)
DESCRIPTIONS = $(addprefix $(BUILD)/described/,man bash zsh)

.PHONY: install uninstall dist deb
all: $(BUILD)/$(SONAME) $(DESCRIPTIONS)

$(BUILD)/$(SHARED): src/packaging/exports.map $(call objects,$(LIBRARY_PARTS))
	@echo "link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script=$< \
		$(filter %.o,$^) $(LIBRARY_LIBS) -o $@

$(BUILD)/$(SONAME): $(BUILD)/$(SHARED)
	@ln -sf $(SHARED) $@

# The command with another `main`, which writes out its tables.
$(BUILD)/describe: $(call objects,src/packaging $(LIBRARY_PARTS) $(TOOL_PARTS) $(CLI_PARTS))
	@echo "link $@"
	@objcopy --localize-symbol=main $(BUILD)/src/cli/main.o $@-commands.o
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter-out %/cli/main.o,$^) $@-commands.o $(TOOL_LIBS) -o $@

$(BUILD)/described/%: $(BUILD)/describe
	@mkdir -p $(@D)
	@$< $* >$@.new && mv $@.new $@

# Paths go through the environment, where any character is safe.
install uninstall: export TO = $(DESTDIR)$(PREFIX)
install uninstall: export LIB = $(DESTDIR)$(LIBDIR)
install uninstall: export PACKAGE = $(DESTDIR)$(PREFIX)/share/sxmut
install: export PC_PREFIX = $(PREFIX)
install: export PC_LIBDIR = $(LIBDIR)
check_paths = $(foreach name,PREFIX LIBDIR,$(if $(filter /%,$(firstword $($(name))/)),,\
	$(error $(name) must be an absolute path, not `$($(name))`)))

# $(call each_file,F) calls F with the mode, source and destination of each file that is copied.
define each_file
$(call $(1),755,$(BUILD)/sxmut,"$$TO"/bin/sxmut)
$(call $(1),644,src/sxmut.h,"$$TO"/include/sxmut.h)
$(call $(1),644,$(BUILD)/libsxmut.a,"$$LIB"/libsxmut.a)
$(call $(1),644,$(BUILD)/$(SHARED),"$$LIB"/$(SHARED))
$(call $(1),644,src/packaging/sxmut.pc,"$$LIB"/pkgconfig/sxmut.pc)
$(call $(1),644,$(BUILD)/described/man,"$$TO"/share/man/man1/sxmut.1)
$(call $(1),644,$(BUILD)/described/bash,"$$TO"/share/bash-completion/completions/sxmut)
$(call $(1),644,$(BUILD)/described/zsh,"$$TO"/share/zsh/site-functions/_sxmut)
endef
copy = @install -v -D -m $(1) $(2) $(3)
remove = @rm -v -f $(3)
DOCUMENTS = $(shell cd docs && find * -type f)
PACKAGE_FILES = info.rkt main.rkt $(wildcard package/*.rkt package/*.scrbl)
register = $(if $(RACO),@RACO='$(RACO)' sh src/packaging/register.sh $(1) $(RACO_SCOPE) "$$PACKAGE")

install: all
	$(check_paths)
	$(call each_file,copy)
	@ln -sf $(SHARED) "$$LIB"/$(SONAME)
	@ln -sf $(SONAME) "$$LIB"/libsxmut.so
	@{ printf 'prefix=%s\nlibdir=%s\n' "$$PC_PREFIX" "$$PC_LIBDIR" | sed 's/[ "#\\'\'']/\\&/g'; \
		sed 's/@VERSION@/$(VERSION)/; s/@LIBS@/$(LIBRARY_LIBS)/' src/packaging/sxmut.pc; \
	} >"$$LIB"/pkgconfig/sxmut.pc
	@for file in $(DOCUMENTS); do \
		install -D -m 644 docs/$$file "$$TO"/share/doc/sxmut/$$file || exit; done
	@for file in $(PACKAGE_FILES); do install -D -m 644 $$file "$$PACKAGE"/$$file || exit; done
	@install -d "$$PACKAGE"/build
	@ln -sfr "$$TO"/bin/sxmut "$$PACKAGE"/build/sxmut
	@ln -sfr "$$LIB"/$(SHARED) "$$PACKAGE"/build/$(SONAME)
	$(call register,add)

uninstall:
	$(check_paths)
	$(call register,remove)
	$(call each_file,remove)
	@rm -f "$$LIB"/$(SONAME) "$$LIB"/libsxmut.so
	@rm -rf "$$TO"/share/doc/sxmut "$$PACKAGE"

dist:
	@mkdir -p "$(PACKAGES)"
	git archive --prefix=sxmut-$(VERSION)/ -o "$(PACKAGES)"/sxmut-$(VERSION).tar.gz HEAD

deb: all
	@MAKE='$(MAKE)' sh src/packaging/deb.sh $(VERSION) "$(PACKAGES)"
