-- RF2's longest terms have 4,096 characters.
create or replace function _is_too_long(phrase text)
returns boolean
language sql immutable parallel safe
return length(phrase) > 5000;
