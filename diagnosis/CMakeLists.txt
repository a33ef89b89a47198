linkdoctor_library(diagnosis
  SOURCES
    diagnose.cpp
    audit/export_audit.cpp audit/export_files.cpp audit/export_report.cpp audit/load_check.cpp
    audit/providers.cpp
    engine/condition.cpp engine/describe.cpp engine/engine.cpp engine/facts.cpp engine/rule.cpp
    engine/rule_check.cpp engine/rule_set.cpp engine/snippets.cpp
    inspection/build_graph.cpp inspection/cmake_tree.cpp inspection/elsewhere.cpp
    inspection/flavours.cpp inspection/input_problem.cpp inspection/link.cpp inspection/loader.cpp
    inspection/leftovers.cpp inspection/makefiles.cpp inspection/ownership.cpp
    inspection/missing_input.cpp inspection/near_miss.cpp inspection/on_line.cpp
    inspection/path_roles.cpp inspection/places.cpp inspection/project.cpp
    inspection/project_tree.cpp inspection/search_path.cpp inspection/sources.cpp
    inspection/symbol_index.cpp inspection/workspace.cpp
    knowledge/knowledge.cpp knowledge/library_table.cpp knowledge/tables.cpp knowledge/wording.cpp
    probes/definition_probe.cpp probes/fact_values.cpp probes/header_probe.cpp
    probes/input_probe.cpp probes/own_probe.cpp
    probes/inspected_step.cpp probes/library_probe.cpp probes/message_probe.cpp probes/platform.cpp
    probes/probe.cpp probes/step.cpp probes/step_probe.cpp probes/symbol_probe.cpp
    probes/source_probe.cpp probes/table_probes.cpp
    repair/edit.cpp repair/edit_for_gpu.cpp repair/edit_inputs.cpp repair/edit_options.cpp
    repair/redirect.cpp repair/repair.cpp repair/trials.cpp
    report/github.cpp report/json.cpp report/markdown.cpp report/masking.cpp report/outline.cpp
    report/render.cpp report/text.cpp
  USES parsers
  PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
linkdoctor_embed(diagnosis built_in_rule_files rules)
