# What the scripts take from conda-forge when the system's own packages will not do.
name: platemaze
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx>=12
  - binutils
  - cmake>=3.22
  - make
  - tbb-devel>=2021.8
  - libhwy>=1.0.3
  - cli11>=2.1
  - fmt>=9.1
  - nlohmann_json>=3.11
  - isa-l>=2.30
  - libdeflate>=1.10
  - zstd
  - pugixml>=1.13
  - libarchive>=3.4
  - libutf8proc>=2.5
  - libhwloc>=2.4
  - libseccomp>=2.5
  - libiconv
  # The rest are only for the tests.
  - gtest>=1.12
  - gmock>=1.12
  - benchmark>=1.7
  - python>=3.10
  - numpy>=1.24
  - pandas
  - pybind11>=2.10
  - openjdk>=17
  - git
  - parallel
  - time
  - procps-ng
  - util-linux
