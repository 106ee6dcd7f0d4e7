//! Links Jolt. The build script tells dependents the flags that its headers need, in `DEP_JOLT_*`.
