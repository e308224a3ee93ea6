-- The row type of `names`.
create or replace view _name_row as
select null::text as term,
       null::text as type,
       null::text as language,
       null::text[] as preferred_in,
       null::text[] as acceptable_in
where false;
