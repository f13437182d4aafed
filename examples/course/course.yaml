# Four weeks of labs. docs/course.md explains each line.
format: 1
title: Trusted execution, spring 2027
time_zone: America/Chicago
roster: roster.csv
written: written.csv
private: private

grace_minutes: 15
slip_days: 3
late_percent_per_day: 20
attempt: best

labs:
  first-enclave:
    release: 2027-03-01
    due: 2027-03-05 23:59
  page-remap:
    weight: 2
    release: 2027-03-05
    due: 2027-03-12 23:59
    written_points: 20
  iago:
    weight: 2
    release: 2027-03-12
    due: 2027-03-19 23:59
    feedback: 2027-03-29
    pairs:
      - [0042, 0107]
  attestation:
    weight: 2
    release: 2027-03-19
    due: 2027-03-26 23:59
    extensions:
      0311: 2027-04-02
