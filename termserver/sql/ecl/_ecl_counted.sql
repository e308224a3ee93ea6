-- A cardinality: the concepts of `focus` that `owners` lists from `fewest` to `most` times (null: or more).
create or replace function _ecl_counted(focus int4multirange, owners integer[], fewest integer, most integer)
returns int4multirange
language plpgsql immutable parallel safe as $$
begin
    if fewest = 1 and most is null then
        return _set(owners);
    elsif fewest = 0 then
        return focus - _set(array(select id from unnest(owners) as id group by id having count(*) > most));
    end if;
    return _set(array(
        select id from unnest(owners) as id group by id having count(*) between fewest and coalesce(most, count(*))
    ));
end
$$;
