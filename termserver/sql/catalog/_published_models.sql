-- The models that users may see.
create or replace function _published_models()
returns integer[]
language sql stable parallel safe
return array(
    select m.id from stored_model m join stored_release r on r.id = m.release_id where m.is_live and r.is_listed
);
