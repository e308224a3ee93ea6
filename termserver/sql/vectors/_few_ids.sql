-- The allowed concepts, where they are so few that comparing all their vectors is quicker than the index.
create or replace function _few_ids(allowed int4multirange)
returns integer[]
language sql immutable parallel safe
return _ids_if_few(allowed, 3000);
