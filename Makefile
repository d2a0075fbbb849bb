# Installs what is missing and drives CMake. See docs/building.md.

BUILD ?= build
OPTIONS ?=
SKIP =
PREFIX ?= /usr/local
TARGET = linux-x86-64
TOUR_FRAMES = 600
ifeq ($(origin CC),default)
CC = clang-19
endif

.PHONY: all install uninstall deb portable arm64 run tests test fuzz bench lint format clean configure

all: configure
	cmake --build $(BUILD) --target ferry disc_demo disc_tutorial disc_demo_wii guest_demo_wii kit manual

install: all
	DESTDIR='$(DESTDIR)' cmake --install $(BUILD) --prefix '$(PREFIX)'
	@xargs -d '\n' -I @ echo '$(DESTDIR)@' <$(BUILD)/install_manifest.txt >$(BUILD)/installed.txt
	@test -n '$(DESTDIR)' || tools/refresh-desktop '$(PREFIX)'

uninstall:
	xargs -d '\n' rm -f <$(BUILD)/installed.txt
	@test -n '$(DESTDIR)' || tools/refresh-desktop '$(PREFIX)'

deb: all
	@tools/install-packages deb
	tools/make-deb $(BUILD)

portable: all
	tools/make-portable $(BUILD) '$(TARGET)'

run: all
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$(BUILD)/ferry play
else
	@echo "There is no display, so the demo plays a short scripted run."
	$(BUILD)/ferry play --headless --input demo/tour.txt --frames $(TOUR_FRAMES) --screenshot $(BUILD)/demo.png
	@echo "The screenshot is $(BUILD)/demo.png"
endif

arm64: all
	tools/build-arm64 $(BUILD)/arm64

tests: configure
	@tools/install-packages test
	cmake --build $(BUILD) --target all tests

# Mesa's software driver takes much of the tests' time to compile shaders, so they share its cache.
test: tests
	@mkdir -p .cache/mesa
	@tools/fetch-monado .cache/monado || echo "Without Monado, its test is skipped." >&2
	MESA_SHADER_CACHE_DIR="$$PWD/.cache/mesa" \
	  ctest --test-dir $(BUILD) --output-on-failure --no-tests=error --parallel $$(nproc) $(if $(SKIP),-E '$(SKIP)')

fuzz: test
	@tools/install-packages sanitize
	tools/fuzz $(BUILD) 120

bench: configure
	@tools/install-packages bench
	cmake --build $(BUILD) --target bench

lint: configure
	@tools/install-packages lint
	cmake --build $(BUILD) --target all
	tools/lint $(BUILD)

format:
	@tools/install-packages lint
	tools/lint --format

clean:
	rm -rf $(BUILD)

# CMake remembers its first compiler, so a change of CC or OPTIONS starts it afresh.
configure:
	@tools/install-packages build
	@echo '$(CC) $(OPTIONS)' | cmp -s - $(BUILD)/configured || { \
	  CC='$(CC)' cmake --fresh -G Ninja -B $(BUILD) $(OPTIONS) && \
	  echo '$(CC) $(OPTIONS)' >$(BUILD)/configured; }
