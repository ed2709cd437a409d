<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="bluedael prove">
{% for core, jobs in suites %}
  <testsuite name="{{ core }}" tests="{{ jobs | length }}" failures="{{ jobs | rejectattr("verdict", "eq", "pass") | list | length }}">
{% for job in jobs %}
    <testcase classname="{{ core }}" name="{{ job.name }}" time="{{ job.seconds | round(1) }}">
{% if job.verdict != "pass" %}
      <failure message="{{ job.verdict }}">{{ job.failed | default([]) | join("\n") }}</failure>
{% endif %}
    </testcase>
{% endfor %}
  </testsuite>
{% endfor %}
</testsuites>
