-- The active concepts, or all of them.
create or replace function _all_concepts(release integer, inactive_too boolean)
returns int4multirange
language plpgsql stable parallel safe as $$
begin
    if inactive_too then
        return (
            select int4multirange(int4range(0, coalesce(max(c.id) + 1, 0)))
            from stored_concept c
            where c.release_id = release
        );
    end if;
    return coalesce((select r.active_ids + '{}' from stored_release r where r.id = release), '{}');
end
$$;
