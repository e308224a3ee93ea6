-- The allowed concepts, where comparing all their vectors takes no longer than a walk to them from afar.
create or replace function _scannable_ids(allowed int4multirange)
returns integer[]
language sql immutable parallel safe
return _ids_if_few(allowed, 8000);
