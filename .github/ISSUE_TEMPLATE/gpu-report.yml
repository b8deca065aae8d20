name: GPU report
description: Tell us whether glsort runs on your GPU. A report that passes helps too.
title: "GPU report: "
body:
  - type: markdown
    attributes:
      value: |
        Run `glsort-test qualify`, or `tools/run.sh qualify` in a checkout. It leaves the folder `glsort-report`,
        also when a case fails or hangs. Its files hold no user name and no path.
  - type: input
    id: verdict
    attributes:
      label: Verdict
      description: The line that starts with PASSED or FAILED at the top of `report.html`. It names the GPU.
    validations:
      required: true
  - type: input
    id: system
    attributes:
      label: Operating system and its version
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: Report
      description: Drop `report.html` here. If something failed, drop the whole folder as a zip file.
    validations:
      required: true
  - type: textarea
    id: remarks
    attributes:
      label: Anything else
      description: If the program crashed, paste its last lines.
