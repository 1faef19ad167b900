packages:
  - packages/*
  - bench
  - examples
  - tests
engineStrict: true
confirmModulesPurge: false
ignoredBuiltDependencies:
  - core-js
  - esbuild
  - webgpu
