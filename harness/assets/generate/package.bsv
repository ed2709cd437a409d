{%- if generated -%}
// One configuration of a generator, as `bluedael generate` asks for it.
{%- else -%}
// {{ core.name }}. `make rtl` writes this file from the core's entry in catalogue/.
{%- endif %}
package {{ core.bsv }};

{% include "generate/" ~ chosen.generator ~ ".bsv" %}
endpackage
