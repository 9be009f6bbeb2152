packages:
  - packages/*
  - apps/*
  - e2e
ignoredBuiltDependencies:
  - esbuild
