# For Binder, and for Windows or any machine without make.
name: werewolf
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - jupyter-book>=1.0.4,<2
  - jupyterlab
  - matplotlib-base
  - nbval
  - numpy>=2
  - papermill
  - scipy
  - sympy
  - pip
  - pip:
      - -e .
