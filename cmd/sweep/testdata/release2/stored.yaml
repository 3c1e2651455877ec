title: Stored
base: {iterations: 20, hidden: 2}
figures:
  - {kind: curves, name: kept, size: [4, 3], dpi: 20}
  - {kind: curves, name: stale, size: [4, 3], dpi: 20}
