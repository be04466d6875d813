-- Fixes the settings for good, apart from `settings`.
set autoload_known_extensions = false;
set allow_persistent_secrets = false;

-- json_execute_serialized_sql runs statements in a connection of its own. At depth 0, that can run none.
set session max_expression_depth = 1000;
set global max_expression_depth = 0;

set allowed_configs = [{% for name in settings %}{{ literal(name) }}{{ ", " if not loop.last }}{% endfor %}];
set lock_configuration = true;
