-- One phrase's match rows. Inlined into the queries that call it, which then read `model` twice.
create or replace function _map(model stored_model, phrase text, k integer, allowed int4multirange)
returns setof _match_row
language sql stable
begin atomic
    select * from _matches((model).release_id, _candidates(model, phrase, k, allowed));
end;
