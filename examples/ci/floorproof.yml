# A GitHub Actions workflow for a game's repository. Copy it to .github/workflows, set the
# repository variable FLOORPROOF_GIT to where you keep floorproof, and change the paths.
name: floorproof
on: [push, pull_request]

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4

      - name: Install floorproof
        env:
          FLOORPROOF_GIT: ${{ vars.FLOORPROOF_GIT }}
        run: |
          git clone --depth 1 "$FLOORPROOF_GIT" "$HOME/floorproof"
          "$HOME/floorproof/dev" deb
          apt-get install -y "$HOME"/floorproof/build/floorproof_*.deb

      # Any status but 0 fails a step, and so does 3, which is "unknown".
      - name: Verify the floors
        run: floorproof verify floors/*.floor.json --junit reports/verify.xml
      - name: Damage the main floor
        if: ${{ !cancelled() }}
        run: floorproof fuzz --from floors/starter.floor.json --seconds 60 --junit reports/fuzz.xml
      - name: Judge the engine
        if: ${{ !cancelled() }}
        run: floorproof conform --engine ./my-engine --seconds 60 --junit reports/conform.xml

      # The JUnit reports, and a floor that replays each failure.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: floorproof
          path: |
            reports
            floorproof-out
