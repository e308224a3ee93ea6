-- Of two sets of concepts, where null means all.
create or replace function _intersection(a int4multirange, b int4multirange)
returns int4multirange
language sql immutable parallel safe
return coalesce(a * b, a, b);
