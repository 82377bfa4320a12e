# Gates a pull request against a JDK. An earlier job has built both JDKs, and has uploaded their
# images and a coldcall binary as base.tar, patched.tar and coldcall.tar in the artifact "builds".
name: coldcall
on: workflow_call

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: actions/download-artifact@v4
        with:
          name: builds
      - run: |
          for part in base patched coldcall; do mkdir "$part" && tar -xf "$part.tar" -C "$part"; done
          git diff HEAD^ HEAD -- src/hotspot >change.diff
          coldcall/coldcall fuzz --target patched=patched --base base --focus-patch change.diff --duration 10m --junit findings.xml
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: |
            findings.xml
            coldcall-work/findings
