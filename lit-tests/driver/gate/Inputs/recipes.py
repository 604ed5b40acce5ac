"""The shell code of the CI recipes in packaging/."""

import re

from scratch import SOURCE


def gitlab_script():
    job = (SOURCE / "packaging/gitlab/job.yml").read_text()
    scripts = job[job.index("  before_script:") : job.index("  artifacts:")]
    return "\n".join(re.findall(r"^    [- ] (?!\|$)(.*)", scripts, re.MULTILINE))
